from fixtures import echoing, run, spawn  # noqa: F401

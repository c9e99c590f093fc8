from fixtures import echoing, spawn  # noqa: F401

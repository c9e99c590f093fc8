"""Builds the packages of `make dist` and `make dist-all`."""

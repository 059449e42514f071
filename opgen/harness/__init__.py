"""Building generated C++ against the shim and running it."""

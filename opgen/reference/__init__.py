"""The Python evaluator of the IR, which the generated C++ is compared with."""

"""From the IR to unformatted C++."""

from opgen.codegen.generator import Generator

__all__ = ["Generator"]

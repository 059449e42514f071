"""From the IR to unformatted C++."""

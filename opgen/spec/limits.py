"""How much one spec may hold. Each limit is far above real use."""

MAX_FILE_BYTES = 1024 * 1024
MAX_DEPTH = 32  # of lists and maps, with aliases expanded
MAX_VALUES = 200_000  # with aliases expanded
CHARACTERS_PER_VALUE = 32  # a long text counts as several values
MAX_NAME_LENGTH = 128
MAX_OPERANDS = 256  # each of inputs, attrs, outputs and an entry's params
MAX_ITEMS = 1024  # lets, checks, choices, entries, examples and so on
MAX_ROWS = 4096  # in `dtypes`, for one chip
MAX_ERRORS = 200  # reading stops here

# The style of generated C++ in a project with no .clang-format of its own. It follows CANN's operator repositories.
BasedOnStyle: Google
ColumnLimit: 120
IndentWidth: 4
AccessModifierOffset: -4
SpacesBeforeTrailingComments: 1
DerivePointerAlignment: false
PointerAlignment: Left

BreakBeforeBraces: Custom
BraceWrapping:
  AfterFunction: true
  SplitEmptyFunction: false
AllowShortFunctionsOnASingleLine: Inline
AllowShortIfStatementsOnASingleLine: Never
AllowShortLoopsOnASingleLine: false

# CANN's headers depend on the order in which they are included.
SortIncludes: false

# A long guard keeps its condition on its first line.
AllowAllArgumentsOnNextLine: false
PenaltyBreakAssignment: 100
PenaltyBreakBeforeFirstCallParameter: 200
BreakStringLiterals: true
AlwaysBreakBeforeMultilineStrings: false

# Aligned comments would move when a neighbouring line changes, and make a small edit a large diff.
AlignTrailingComments: false

# Google's style looks for protobuf and C++ inside raw strings, which must stay as they are.
RawStringFormats: []

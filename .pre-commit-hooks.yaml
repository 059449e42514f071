# Both run on every commit: a deleted spec, a setting or a template also changes the output, and an
# unchanged project costs a fraction of a second.
- id: opgen-render
  name: opgen render
  description: Brings the generated code in step with the specs, and fails if that changed a file.
  # pre-commit itself notices only changes of tracked files, so it would let a new spec through without its code.
  entry: opgen render --exit-code
  args: [op_specs/]
  language: python
  pass_filenames: false
  always_run: true
- id: opgen-check
  name: opgen render --check
  description: Fails if the generated code is out of date. It writes nothing.
  entry: opgen render --check
  args: [op_specs/]
  language: python
  pass_filenames: false
  always_run: true

# Keeps generated code in step with the specs, and shows what a change does to callers.
# To use it in your project, copy this file and set the values under `env`.
name: opgen

# No path filter: a setting, a template or an edit of the generated code can make it stale too.
on:
  pull_request:
  push:
    branches: [main, master]

env:
  # What pip installs: the path of opgen's source, or git+https://YOUR_HOST/YOUR_GROUP/opgen.git@COMMIT.
  OPGEN_SOURCE: .
  OPGEN_SPECS: op_specs/
  # "true": commit the regenerated code to the pull request's branch, instead of failing. Not for forks.
  OPGEN_COMMIT: "false"
  # "true": fail if a change may break callers.
  OPGEN_FAIL_ON_BREAKING: "false"

permissions:
  contents: read

concurrency:
  group: opgen-${{ github.head_ref || github.sha }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  specs:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    outputs:
      commit: ${{ steps.render.outputs.commit }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install opgen
        run: python -m pip install "$OPGEN_SOURCE"
      - name: Check the specs
        run: opgen check "$OPGEN_SPECS" --format github
      - name: Show what the change does to callers
        id: diff
        env:
          # A pull request is checked out merged into its base, which is then the first parent.
          BASE: ${{ github.event_name == 'pull_request' && 'HEAD^1' || github.event.before }}
        run: |
          if ! git cat-file -e "$BASE^{commit}" 2> /dev/null; then
            echo "There is no earlier commit to compare with." >> "$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          status=0
          opgen diff --base "$BASE" "$OPGEN_SPECS" --format markdown >> "$GITHUB_STEP_SUMMARY" || status=$?
          if [ "$status" -gt 1 ] || [ "$OPGEN_FAIL_ON_BREAKING" = true ]; then exit "$status"; fi
      - name: Check the generated code
        id: render
        if: ${{ !cancelled() && steps.diff.outcome != 'skipped' }}
        env:
          OWN_BRANCH: ${{ github.event.pull_request.head.repo.full_name == github.repository }}
        run: |
          status=0
          opgen render "$OPGEN_SPECS" --check > "$RUNNER_TEMP/regenerated.patch" || status=$?
          if [ "$status" -ne 1 ]; then exit "$status"; fi
          echo "stale=true" >> "$GITHUB_OUTPUT"
          if [ "$OPGEN_COMMIT" = true ] && [ "$OWN_BRANCH" = true ]; then
            # This refuses if a generated file was edited by hand, which the patch would undo.
            opgen render "$OPGEN_SPECS"
            echo "commit=true" >> "$GITHUB_OUTPUT"
          else
            echo "::error::The generated code is stale. Run opgen render, or git apply this run's regenerated.patch."
            opgen render "$OPGEN_SPECS" --check --format github
          fi
      - name: Attach the patch
        if: ${{ !cancelled() && steps.render.outputs.stale }}
        uses: actions/upload-artifact@v4
        with:
          name: regenerated
          path: ${{ runner.temp }}/regenerated.patch

  # The only job that may write. It runs nothing from the repository.
  commit:
    needs: specs
    if: ${{ needs.specs.outputs.commit }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
      - uses: actions/download-artifact@v4
        with:
          name: regenerated
          path: ${{ runner.temp }}
      - name: Commit the regenerated code
        env:
          BRANCH: ${{ github.head_ref }}
        run: |
          git apply --index "$RUNNER_TEMP/regenerated.patch"
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit --message "Regenerate from the specs"
          git push origin "HEAD:refs/heads/$BRANCH"

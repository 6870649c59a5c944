name: mqlint
description: Find the pitfalls in Apache ActiveMQ configuration and annotate them.
branding:
  icon: check-circle
  color: purple

inputs:
  paths:
    description: Files or folders to check, one a line.
    default: .
  target:
    description: The ActiveMQ version, such as 5.19 or 6.1.4. By default it is taken from the project.
    default: ""
  fail-on:
    description: "Fail for findings at or above this: error, warning, info or never."
    default: warning
  baseline:
    description: A file from mqlint check --write-baseline. The findings in it are not reported.
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF, even when they fail the step.
    default: ""

runs:
  using: composite
  steps:
    - name: Set up Go
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build mqlint
      shell: bash
      run: |
        # The job's own Go settings are meant for its code, not for mqlint.
        unset GOOS GOARCH
        export CGO_ENABLED=0 GOWORK=off GOFLAGS=-buildvcs=false
        go build -C "$GITHUB_ACTION_PATH" -trimpath -o "$RUNNER_TEMP/mqlint-action/" .

    - name: Run mqlint
      shell: bash
      # An input expanded inside the script would run as code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        check=("$RUNNER_TEMP/mqlint-action/mqlint" check)
        [[ -z $INPUT_TARGET ]] || check+=("--target=$INPUT_TARGET")
        [[ -z $INPUT_BASELINE ]] || check+=("--baseline=$INPUT_BASELINE")
        while IFS= read -r path; do
          path=${path%$'\r'}
          # Neither a flag nor, for "-" alone, standard input.
          [[ $path != -* ]] || path=./$path
          [[ $path != *[![:space:]]* ]] || check+=("$path")
        done <<<"$INPUT_PATHS"

        # Makes the folders above a path. It fails at a link in the workspace,
        # where the repository would choose what is written.
        workspace=$(cd -P -- "$GITHUB_WORKSPACE" && pwd)
        prepare() {
          local folder
          folder=$(dirname -- "$1")
          [[ $folder != "$1" ]] || return 0
          prepare "$folder" && mkdir -p -- "$folder" || return
          if [[ -L $1 && $(CDPATH='' cd -P -- "$folder/." && pwd)/ == "$workspace"/* ]]; then
            echo "mqlint: sarif-file leads through a link in the repository, so it was not written" >&2
            return 1
          fi
        }

        status=0
        "${check[@]}" --format=github "--fail-on=${INPUT_FAIL_ON:-warning}" || status=$?

        if [[ -n $INPUT_SARIF_FILE ]]; then
          prepare "$INPUT_SARIF_FILE" || exit 2
          "${check[@]}" --format=sarif --fail-on=never >"$INPUT_SARIF_FILE" || status=$?
          # A run that could not start leaves nothing to upload.
          [[ -s $INPUT_SARIF_FILE ]] || rm -- "$INPUT_SARIF_FILE"
        fi
        exit "$status"

name: assay
description: Audits a C++ repository, gates a pull request on what it makes worse, and comments on it.
inputs:
  archive:
    description: The address of the archive that scripts/archive made.
    required: true
  sha256:
    description: The archive's SHA-256.
    required: true
  gates:
    description: Options of assay diff. With none, a pull request is only reported on.
    default: --fail-on new:warning
  options:
    description: Options of both assay diff and assay scan, such as --no-history.
    default: ''
  comment:
    description: Keep one comment on the pull request. Needs pull-requests write permission.
    default: 'true'
  code-scanning:
    description: Upload the findings to code scanning. Needs security-events write permission.
    default: 'true'
  token:
    description: The token that comments.
    default: ${{ github.token }}
outputs:
  reports:
    description: The folder with review.html, assay.sarif and, for a pull request, diff.md.
    value: ${{ runner.temp }}/assay-reports
runs:
  using: composite
  steps:
    - name: Install
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        "$GITHUB_ACTION_PATH/packaging/ci/install" "$ARCHIVE" "$SHA256" "$RUNNER_TEMP/assay" >>"$GITHUB_PATH"
        mkdir -p "$RUNNER_TEMP/assay-index" "$RUNNER_TEMP/assay-reports"

    - name: Restore the index
      id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/assay-index
        key: assay-${{ inputs.sha256 }}-${{ github.sha }}
        restore-keys: assay-${{ inputs.sha256 }}-

    - name: Audit
      id: audit
      shell: bash
      env:
        GATES: ${{ inputs.gates }}
        OPTIONS: ${{ inputs.options }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: |
        index=$RUNNER_TEMP/assay-index/index.db reports=$RUNNER_TEMP/assay-reports status=0
        read -rd '' -a gates <<<"$GATES" || true
        read -rd '' -a options <<<"$OPTIONS" || true
        # Each run adds revisions, so a large index starts anew.
        find "$RUNNER_TEMP/assay-index" -name index.db -size +1G -delete
        if [[ $BASE ]]; then
          revisions=("$BASE...HEAD")
          # The event's base may be older than the test merge's first parent.
          if [[ $GITHUB_EVENT_NAME == pull_request && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
            revisions=(HEAD^ HEAD)
          elif [[ $GITHUB_EVENT_NAME == pull_request_target && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
            echo "::error::The base is checked out, and not the pull request. Run assay on pull_request."
            exit 2
          fi
          assay diff "${revisions[@]}" --db "$index" "${options[@]}" "${gates[@]}" \
            --format markdown --output "$reports/diff.md" || status=$?
          ((status <= 1)) || exit "$status"
          cat "$reports/diff.md" >>"$GITHUB_STEP_SUMMARY"
          echo "compared=true" >>"$GITHUB_OUTPUT"
        fi
        assay scan --db "$index" "${options[@]}" --format sarif --output "$reports/assay.sarif"
        assay report --db "$index" --format html --output "$reports/review.html"
        echo "status=$status" >>"$GITHUB_OUTPUT"

    - name: Save the index
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/assay-index
        key: assay-${{ inputs.sha256 }}-${{ github.sha }}

    - name: Comment
      if: inputs.comment == 'true' && steps.audit.outputs.compared == 'true' && github.event.pull_request.number
      shell: bash
      env:
        TOKEN: ${{ inputs.token }}
        NUMBER: ${{ github.event.pull_request.number }}
      run: |
        mark='<!-- assay -->' issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues
        api() { curl --fail --silent --show-error --header "Authorization: Bearer $TOKEN" "$@"; }
        comment() {
          local page=0 listed id='' method=POST address=$issues/$NUMBER/comments
          while [[ -z $id ]]; do
            page=$((page + 1))
            listed=$(api "$address?per_page=100&page=$page") || return
            id=$(jq --arg mark "$mark" 'first(.[] | select(.body | startswith($mark)) | .id)' <<<"$listed")
            [[ $(jq length <<<"$listed") == 100 ]] || break
          done
          [[ -z $id ]] || method=PATCH address=$issues/comments/$id
          jq -Rs --arg mark "$mark" '{body: ($mark + "\n" + .)}' "$RUNNER_TEMP/assay-reports/diff.md" |
            api --request "$method" --header 'Content-Type: application/json' --data-binary @- "$address" >/dev/null
        }
        comment || echo "::warning::assay could not comment, as with a fork's token. The job's summary has the same text."

    - name: Upload the reports
      uses: actions/upload-artifact@v4
      with:
        name: assay-${{ github.job }}-${{ strategy.job-index }}
        path: ${{ runner.temp }}/assay-reports
        overwrite: true

    - name: Upload to code scanning
      if: inputs.code-scanning == 'true'
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ runner.temp }}/assay-reports/assay.sarif
        category: assay

    - name: Gate
      if: ${{ !cancelled() && steps.audit.outputs.status == '1' }}
      shell: bash
      run: |
        echo "::error::A gate of assay failed. The job's summary says what changed."
        exit 1

# Set ASSAY_ARCHIVE and ASSAY_SHA256, and ASSAY_TOKEN for a comment. See docs/ci.md.
assay:
  image: debian:12-slim
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: '0'
  cache:
    key: assay-$ASSAY_SHA256
    paths: [.assay-index]
    when: always
  before_script:
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates curl jq
  script:
    - | # Install
      home=$(mktemp -d)
      curl --fail --silent --show-error --location --retry 3 --output "$home/archive" --url "${ASSAY_ARCHIVE:?}"
      sha256sum --check <<<"${ASSAY_SHA256:?}  $home/archive"
      tar -xzf "$home/archive" -C "$home" --strip-components 1
      PATH=$home/bin:$PATH
      mkdir -p .assay-index assay-reports
    - | # Audit
      index=.assay-index/index.db status=0
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
      read -rd '' -a gates <<<"${ASSAY_GATES---fail-on new:warning}" || true
      read -rd '' -a options <<<"${ASSAY_OPTIONS:-}" || true
      # Each run adds revisions, so a large index starts anew.
      find .assay-index -name index.db -size +1G -delete
      if [[ $base ]]; then
        assay diff "$base...HEAD" --db "$index" "${options[@]}" "${gates[@]}" \
          --format markdown --output assay-reports/diff.md || status=$?
        ((status <= 1)) || exit "$status"
      fi
      assay scan --db "$index" "${options[@]}" --format sarif --output assay-reports/assay.sarif
      assay report --db "$index" --format html --output assay-reports/review.html
      jq '[.runs[0].results[] | select(.locations and (.suppressions | length) == 0) | {
            check_name: .ruleId, description: .message.text, fingerprint: .partialFingerprints["assay/v2"],
            severity: ({error: "critical", warning: "major"}[.level // ""] // "info"),
            location: (.locations[0].physicalLocation |
              {path: .artifactLocation.uri, lines: {begin: (.region.startLine // 1)}})}]' \
        assay-reports/assay.sarif >assay-reports/code-quality.json
    - | # Comment
      mark='<!-- assay -->'
      api() { curl --fail --silent --show-error --header "PRIVATE-TOKEN: $ASSAY_TOKEN" "$@"; }
      comment() {
        local page=0 listed id='' method=POST
        local address=$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes
        while [[ -z $id ]]; do
          page=$((page + 1))
          listed=$(api "$address?per_page=100&page=$page") || return
          id=$(jq --arg mark "$mark" 'first(.[] | select(.body | startswith($mark)) | .id)' <<<"$listed")
          [[ $(jq length <<<"$listed") == 100 ]] || break
        done
        [[ -z $id ]] || method=PUT address=$address/$id
        jq -Rs --arg mark "$mark" '{body: ($mark + "\n" + .)}' assay-reports/diff.md |
          api --request "$method" --header 'Content-Type: application/json' --data-binary @- "$address" >/dev/null
      }
      if [[ $base && ${ASSAY_TOKEN:-} ]]; then
        comment || echo "assay could not comment. The artifact diff.md has the same text."
      fi
    - exit "$status"
  artifacts:
    when: always
    paths: [assay-reports]
    reports:
      codequality: assay-reports/code-quality.json

# shellcheck shell=bash
# Completion for bash. Commands, flags and choices are read from assay, so they cannot drift.

_assay() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
  local assay=${COMP_WORDS[0]} command=${COMP_WORDS[1]}
  local in_braces='s/.*{\(.*\)}.*/\1/; T; s/,/ /g; p'
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$assay" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $word == -* ]]; then
    choices=$("$assay" "$command" --help | sed -n 's/^  \(-[a-z],\)\?\(--[a-z-]*\).*/\2/p')
  else
    case $previous in
      -f | --format) choices=$("$assay" "$command" --help | sed -n "/^  -f,/{$in_braces}") ;;
      --fail-on) choices=$("$assay" "$command" --help | sed -n "/^  --fail-on/{$in_braces}") ;;
      --lang) choices=$("$assay" "$command" --help | sed -n "/^  --lang/{$in_braces}") ;;
      --name) choices=$("$assay" query --list --format csv | sed '1d; s/,.*//') ;;
      explain) choices=$("$assay" manual rules | sed -n 's/^###* //p') ;;
      manual) choices=$("$assay" manual --help | sed -n "/^  PAGE/{$in_braces}") ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _assay assay

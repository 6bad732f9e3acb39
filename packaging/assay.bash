# shellcheck shell=bash
# Completion for bash. Commands, flags and formats are read from --help, so they cannot drift.

_assay() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
  local assay=${COMP_WORDS[0]} command=${COMP_WORDS[1]}
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$assay" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $previous == --format || $previous == -f ]]; then
    choices=$("$assay" "$command" --help | sed -n 's/.*--format[^{]*{\([^}]*\)}.*/\1/p' | tr , ' ')
  elif [[ $previous == --name ]]; then
    choices=$("$assay" query --list --format csv | sed '1d; s/,.*//')
  elif [[ $word == -* ]]; then
    choices=$("$assay" "$command" --help | sed -n 's/^  \(-[a-z],\)\{0,1\}\(--[a-z-]*\).*/\2/p')
  elif [[ $command == explain ]]; then
    choices=$("$assay" manual rules | sed -n 's/^###* //p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _assay assay

#compdef assay
# Completion for zsh. Commands, flags and choices are read from assay, so they cannot drift.

local assay=$words[1] command=$words[2] in_braces='s/.*{\(.*\)}.*/\1/; T; s/,/ /g; p'
local -a choices
if ((CURRENT == 2)); then
  choices=(${(f)"$($assay --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\)  */\1:/p')"})
  _describe command choices
elif [[ $PREFIX == -* ]]; then
  compadd -- $($assay $command --help | sed -n 's/^  \(-[a-z],\)\?\(--[a-z-]*\).*/\2/p')
else
  case $words[CURRENT-1] in
    -f | --format) compadd -- $($assay $command --help | sed -n "/^  -f,/{$in_braces}") ;;
    --fail-on) compadd -- $($assay $command --help | sed -n "/^  --fail-on/{$in_braces}") ;;
    --lang) compadd -- $($assay $command --help | sed -n "/^  --lang/{$in_braces}") ;;
    --name) compadd -- $($assay query --list --format csv | sed '1d; s/,.*//') ;;
    explain) compadd -- $($assay manual rules | sed -n 's/^###* //p') ;;
    manual) compadd -- $($assay manual --help | sed -n "/^  PAGE/{$in_braces}") ;;
    *) _files ;;
  esac
fi

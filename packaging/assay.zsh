#compdef assay
# Completion for zsh. Commands and flags are read from --help, so they cannot drift.

local -a choices
if ((CURRENT == 2)); then
  choices=(${(f)"$($words[1] --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\)  */\1:/p')"})
  _describe command choices
elif [[ $PREFIX == -* ]]; then
  choices=(${(f)"$($words[1] $words[2] --help | sed -n 's/^  \(-[a-z],\)\{0,1\}\(--[a-z-]*\).*/\2/p')"})
  compadd -a choices
else
  _files
fi

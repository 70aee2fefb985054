#!/usr/bin/env bash
# Copies the docs into a folder, as a release archive has them. An archive has no source, so a link to the source becomes
# plain text that gives the path.
set -euo pipefail

if [ $# -ne 1 ] || [ ! -d "$1" ]; then
	echo "usage: scripts/docs.sh FOLDER, which must exist" >&2
	exit 2
fi
to=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
cp -R LICENSE README.md CHANGELOG.md docs deploy "$to"

source='(\.\./)?((assets|cmd|examples|game|internal|netcode|overlay|physics|scripts|test)(/[^)]*)?)'
for page in README.md CHANGELOG.md docs/*.md; do
	# The text of the first kind of link is the path already.
	sed -E -e "s#\[(\`[^]\`]*/[^]\`]*\`)\]\($source\)#\1#g" -e "s#\[([^]]*)\]\($source\)#\1 (\`\3\` in the source)#g" "$page" >"$to/$page"
done

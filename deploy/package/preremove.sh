#!/bin/sh
set -e

# This also runs on an upgrade. On removal dpkg passes "remove" and rpm passes 0.
# The user and /var/lib/otelcol-genai stay, because the directory holds runs and unsent data.
if [ -d /run/systemd/system ] && { [ "$1" = remove ] || [ "$1" = 0 ]; }; then
	systemctl disable --now otelcol-genai.service
fi

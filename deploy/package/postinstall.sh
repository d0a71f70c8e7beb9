#!/bin/sh
set -e

if ! getent passwd otelcol-genai >/dev/null; then
	useradd --system --user-group --no-create-home --home-dir /var/lib/otelcol-genai \
		--shell /usr/sbin/nologin otelcol-genai
fi

# An upgrade restarts a running service. A first install starts nothing.
if [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	systemctl try-restart otelcol-genai.service
fi

"""A worker for short jobs, on the standard library alone. On SIGTERM or Ctrl-C it finishes the job in hand."""
import http.client
import json
import os
import signal
import sys
import threading
import urllib.error
import urllib.request

URL, TOKEN, ENV, QUEUE = (os.environ["CRON_" + name] for name in ("URL", "TOKEN", "ENV", "QUEUE"))
HANDLERS = {"greet": lambda payload: print("Hello,", payload["name"], flush=True)}


def post(path, **body):
    request = urllib.request.Request(
        f"{URL}/v1/{path}?target_env_id={ENV}", json.dumps(body).encode(), {"Authorization": f"Bearer {TOKEN}"}
    )
    with urllib.request.urlopen(request, timeout=30) as reply:
        return json.load(reply)


def run(job):
    try:
        HANDLERS[job["job_type"]](job["payload"])
    except Exception as error:
        post(f"jobs/{job['id']}/fail", lease_token=job["lease_token"], error=repr(error))
    else:
        post(f"jobs/{job['id']}/complete", lease_token=job["lease_token"])


stop = threading.Event()
for number in (signal.SIGTERM, signal.SIGINT):
    signal.signal(number, lambda *_: stop.set())
while not stop.is_set():
    try:
        for leased in post(f"queues/{QUEUE}/lease", wait_ms=5000)["items"]:
            run(leased)
    except (OSError, http.client.HTTPException) as failure:  # a job that it held comes back when its lease runs out
        print(failure.read().decode() if isinstance(failure, urllib.error.HTTPError) else failure, file=sys.stderr)
        stop.wait(1)

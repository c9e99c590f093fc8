"""A small program for the recipes: a spinner, and then a result with the time of day."""

import time

for frame in "⠋⠙⠹⠸⠼⠴⠦⠧":
    print(f"\r{frame} Uploading", end="", flush=True)
    time.sleep(0.05)
print(f"\rUploaded 3 files at {time.strftime('%H:%M:%S')}")

"""Makes the environment in which the tests run Open edX's LTI code, once, in the user's cache.

python -m tests.lti.open_edx.install
"""

import hashlib
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_VERSION = hashlib.sha256(REQUIREMENTS.read_bytes() + sys.version.encode()).hexdigest()[:12]
FOLDER = user_cache_path("mlkata-tests") / f"open-edx-{_VERSION}"
PYTHON = FOLDER / "bin" / "python"
FINISHED = FOLDER / "finished"

if __name__ == "__main__" and not FINISHED.exists():
    subprocess.run([sys.executable, "-m", "venv", "--clear", FOLDER], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-r", REQUIREMENTS], check=True)
    FINISHED.touch()

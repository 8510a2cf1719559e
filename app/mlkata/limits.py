"""The stated limits on input, and the error for going past one."""

KIB = 1024
MIB = 1024 * KIB

CODE_BYTES = 256 * KIB
SUBMISSION_FILES = 200
SUBMISSION_BYTES = 2 * MIB
PROBLEM_FILE_BYTES = 1 * MIB
PROBLEM_DATA_BYTES = 50 * MIB
MATHS_CHARACTERS = 2_000
UPLOAD_BYTES = 50 * MIB
UNPACKED_BYTES = 1024 * MIB
ARCHIVE_FILES = 20_000
REQUEST_BYTES = 2 * MIB
BATCH_SUBMISSIONS = 100_000
CLASS_STUDENTS = 5_000


class TooLargeError(ValueError):
    """Input past a limit. The message names the limit."""


def check_code_size(code: str) -> None:
    if len(code.encode(errors="replace")) > CODE_BYTES:
        raise TooLargeError(f"The code is longer than the limit of {CODE_BYTES // KIB} KiB.")

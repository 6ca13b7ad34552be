"""Hosts one Textual app for each SSH connection, many to a process."""

import warnings

# asyncssh uses two things that cryptography means to remove: DSA as it loads, and plain
# Diffie-Hellman for BBS clients. pyproject.toml bounds cryptography for that reason, and a sysop
# can do nothing about either. Any other warning is shown.
warnings.filterwarnings(
    "ignore", message=r"(DSA|Diffie-Hellman .*\(FFDH\)) is deprecated", module=r"asyncssh\."
)

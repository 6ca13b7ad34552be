"""Hosts one Textual app for each SSH connection, all in one process."""

import warnings

# asyncssh mentions deprecated algorithms as it loads. None of them is offered here, and the
# warnings would bury the host's own first lines.
warnings.filterwarnings("ignore", message=".*(deprecated|has been moved)", module=r"asyncssh\.")

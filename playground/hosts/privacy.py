"""Keeps Streamlit from asking an outside host for this machine's public address."""

from streamlit import net_util


def ask_nobody() -> None:
    """It would, to vet a socket from an unlisted origin. It has no setting against that."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]

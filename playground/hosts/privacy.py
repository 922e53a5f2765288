"""Keeps Streamlit from asking an outside host for this machine's public address."""

from streamlit import net_util


def ask_nobody() -> None:
    """Streamlit asks when a socket comes from an unlisted origin, and no setting stops it."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]

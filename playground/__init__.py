"""The page and the command line, built on `wxb.core`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent  # the checkout, or the installed package
# The folder of streamlit_app.py. Streamlit puts it on the import path, so in a wheel it is app/.
APP = ROOT if (ROOT / "streamlit_app.py").is_file() else ROOT / "app"

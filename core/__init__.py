"""The mathematics of wx + b, with no Streamlit, no Plotly and no text for the page."""

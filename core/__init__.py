"""The mathematics of wx + b. No Streamlit, no Plotly and no wording."""

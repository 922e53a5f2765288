"""What carries requests to the engine, and gives it threads. Only these know of Streamlit."""

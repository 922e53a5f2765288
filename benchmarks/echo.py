"""A component that only echoes: the least that any drag through Streamlit can cost."""

import streamlit as st

echo = st.components.v2.component(
    "echo",
    js="""export default ({ data, parentElement, setStateValue }) => {
        parentElement.dataset.testid = "stage";
        parentElement.dataset.painted = parentElement.textContent = data.step;
        window.onpointermove = ({ clientX }) => setStateValue("step", clientX);
    };""",
    isolate_styles=False,
)
step = (st.session_state.get("echo") or {}).get("step", -1)
echo(key="echo", data={"step": step}, on_step_change=lambda: None)

"""All that passes between Python and the stage. `make wire` generates the browser's types."""

"""All that passes between Python and the stage. assets/stage/wire/ is generated from it."""

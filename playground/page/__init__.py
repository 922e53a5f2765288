"""From a visitor's work to the parts that the stage shows. Nothing here changes the work."""

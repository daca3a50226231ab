"""What every part of the window is built from: commands, controls, fonts and colours."""

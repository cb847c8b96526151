/* Finds the command that the arguments name, among the shell's and the games', and runs it. */
#pragma once

/* Returns the exit status: 2 for arguments that make no sense. */
int command_line_run(int argc, char **argv);

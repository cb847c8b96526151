#include "base/leave.h"

#include <stdio.h>
#include <stdlib.h>

void leave_program(int status)
{
    (void)fflush(NULL);
    quick_exit(status);
}

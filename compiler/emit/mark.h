/* What each of a material's files says near its start, so that oitc knows its own work. */
#ifndef OITC_MARK_H
#define OITC_MARK_H

#include "oitc.h"

#define MARK_START "Written by oitc "
#define MARK_END ". Edit the material, not this file."
#define MARK MARK_START OIT_VERSION MARK_END

#endif

/* What each of a material's files says near its start, so that oitc knows its own work. */
#ifndef OITC_MARK_H
#define OITC_MARK_H

#include "base/text.h"
#include "oitc.h"

#define MARK_START "Written by oitc "
#define MARK_END ". Edit the material, not this file."
#define MARK MARK_START OIT_VERSION MARK_END

/* The shader with the mark as a comment on its second line, since #version must be the first. */
oitc_bytes mark_shader(Arena *arena, oitc_bytes shader);

#endif

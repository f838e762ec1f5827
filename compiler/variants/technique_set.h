/* Which techniques a build is for, and the encoders that follow from that. */
#ifndef OITC_TECHNIQUE_SET_H
#define OITC_TECHNIQUE_SET_H

#include "common/common.h"

/* Bits (1u << oit_technique): those that were asked for, those that they build on, and `sorted`.
 * Asking for none gives all. */
unsigned whole_technique_set(unsigned asked);

/* Bits by number in the catalog: what draws materials of these classes under these techniques. */
oit_programs encoders_for(oit_catalog *catalog, unsigned techniques, unsigned classes,
                          bool separator);

#endif

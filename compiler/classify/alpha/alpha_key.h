/* Names the way in which a shader computes its alpha, so that materials which do so alike can share
 * the programs that read nothing else. */
#ifndef OITC_ALPHA_KEY_H
#define OITC_ALPHA_KEY_H

#include "classify/alpha/trace.h"

/* Equal keys give equal alphas from equal inputs. 0 where the trace does not tell that. */
uint64_t alpha_key_of(const Trace *trace, const Material *material);

#endif

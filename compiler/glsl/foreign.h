/* Recognises files that are written for another tool. */
#ifndef OITC_FOREIGN_H
#define OITC_FOREIGN_H

#include "base/session.h"

/* Where errors are in such a file, one that says so takes their place. */
void explain_foreign_language(Session *session);

#endif

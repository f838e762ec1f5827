/* An object's `parameters` and `keyframes`, which are written as a material's parameters are. */
#ifndef VIEWER_OVERRIDES_H
#define VIEWER_OVERRIDES_H

#include "scene/scene.h"

/* The value may be NULL. */
bool read_parameters(Session *session, const Value *value, Parameters *parameters);
bool read_keyframes(Session *session, const Value *list, SceneObject *object);

/* Whether its parameters or its keyframes name that uniform. */
bool object_sets(const SceneObject *object, const char *name);

#endif

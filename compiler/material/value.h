/* A value in a material's header, whether a .mat file, a Lua rule or a model gave it. */
#ifndef OITC_VALUE_H
#define OITC_VALUE_H

#include "base/session.h"

typedef enum ValueKind {
    VALUE_STRING, /* quoted or not */
    VALUE_NUMBER,
    VALUE_BOOLEAN,
    VALUE_LIST,
    VALUE_OBJECT
} ValueKind;

typedef struct Value Value;

/* Its strings must live as long as the session. */
struct Value {
    ValueKind kind;
    Place place;
    const char *text;     /* a string; for the other scalars, their spelling or NULL */
    double number;        /* also a boolean, as 0 or 1 */
    ARRAY(Value) members; /* of a list or an object */
    const char *key;      /* as a member of an object */
    Place key_place;      /* optional */
};

/* These report what was expected, naming the value as `what`. */
bool value_to_boolean(Session *session, const Value *value, const char *what, bool *boolean);
bool value_to_number(Session *session, const Value *value, const char *what, double *number);
bool value_to_integer(Session *session, const Value *value, const char *what, int low, int high,
                      int *number);

/* One line of UTF-8, not empty. A bare number counts, as it was spelled. */
bool value_to_string(Session *session, const Value *value, const char *what, const char **string);

/* The index of the word among `choices`, whatever its letter case, underscores and hyphens. */
bool value_to_choice(Session *session, const Value *value, const char *what,
                     const char *const *choices, int count, int *choice);

/* A list of between `least` and `most` numbers. */
bool value_to_numbers(Session *session, const Value *value, const char *what, int least, int most,
                      double *numbers);

/* Sorts an object's members by key into `found`, which starts as NULLs. An unknown or repeated
 * key is an error. */
bool value_to_fields(Session *session, const Value *object, const char *what,
                     const char *const *keys, int count, const Value **found);

/* The items of a list; any other value is a list of itself. */
const Value *value_items(const Value *value, int *count);

/* Decimal, with an optional sign, exponent and `f`. */
bool parse_number(const char *text, double *number);

/* The index of `word` among `choices`, compared as value_to_choice does; or `count`. */
int find_choice(const char *word, const char *const *choices, int count);

Place value_key_place(const Value *member);
bool report_unknown_key(Session *session, const Value *member, const char *what,
                        const char *const *keys, int count);
bool report_repeated_key(Session *session, const Value *member, const Value *first);

#endif

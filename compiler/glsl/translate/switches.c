/* ES 1.00 has no `switch`, and SPIRV-Cross writes some wrongly for any target: those that fall
 * through, or `continue`. So a switch is rewritten here, while it is still the user's code:
 *
 *     switch (x) {            {   int value = int(x);
 *     case 4: A;                  int entry = 1;                   // that of `default`
 *     default: B; break;          if (value == int(4)) entry = 0;
 *     case 7: continue;           if (value == int(7)) entry = 2;
 *     }                           bool continues = false;
 *                                 for (int once = 0; once < 1; once++) {
 *                                     if (entry <= 0) { A; }
 *                                     if (entry <= 1) { B; break; }
 *                                     if (entry <= 2) { { continues = true; break; } }
 *                                 }
 *                                 if (continues) continue;   }
 *
 * The loop of one turn is there for `break` to leave. The tokens are valid by now. */
#include "glsl/shader.h"

typedef struct Switch {
    int id; /* in the names of its variables */
    int section;
    bool continues; /* its body has a `continue` for a loop around it */
} Switch;

typedef struct Rewriter {
    const Shader *source;
    Tokens tokens;
    int next; /* of the source's tokens */
} Rewriter;

static bool is_next(const Rewriter *rewriter, const char *words)
{
    return token_is_one_of(token_at(rewriter->source, rewriter->next), words);
}

static void copy_range(Rewriter *rewriter, int begin, int end)
{
    copy_tokens(rewriter->source, &rewriter->tokens, begin, end);
}

static void copy_until(Rewriter *rewriter, int end)
{
    copy_range(rewriter, rewriter->next, end);
    rewriter->next = end;
}

/* One token, or all that it brackets. */
static void copy_next(Rewriter *rewriter)
{
    copy_until(rewriter, skip_brackets(rewriter->source, rewriter->next));
}

PRINTF_LIKE(2) static void generate(Rewriter *rewriter, const char *format, ...)
{
    const Shader *source = rewriter->source;
    Text text = {.arena = source->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    append_generated(source->arena, &rewriter->tokens, text_string(&text),
                     token_at(source, rewriter->next)->place);
}

/* The index of the ":" that ends the label at `index`. */
static int find_label_end(const Shader *shader, int index)
{
    for (int choices = 0; index < shader->tokens.count; index = skip_brackets(shader, index)) {
        choices += token_is(token_at(shader, index), "?");
        if (token_is(token_at(shader, index), ":") && choices-- == 0)
            break;
    }
    return index;
}

/* Each label starts a section. Past the last one is where a value with no label enters. */
static void choose_entry(Rewriter *rewriter, int id, int open)
{
    const Shader *source = rewriter->source;
    ARRAY(int) labels = {0};
    int end = skip_brackets(source, open), by_default = -1;
    for (int i = open + 1; i < end - 1; i = skip_brackets(source, i)) {
        if (token_is(token_at(source, i), "default"))
            by_default = labels.count;
        if (token_is_one_of(token_at(source, i), "case default"))
            ARRAY_PUSH(source->arena, labels, i);
    }
    generate(rewriter, "\nint oitc_entry%d = %d;", id, by_default < 0 ? labels.count : by_default);
    for (int section = 0; section < labels.count; section++) {
        if (section == by_default)
            continue;
        generate(rewriter, "\nif (oitc_value%d == int(", id);
        copy_range(rewriter, labels.items[section] + 1,
                   find_label_end(source, labels.items[section]));
        generate(rewriter, ")) oitc_entry%d = %d;", id, section);
    }
}

static void open_section(Rewriter *rewriter, const Switch *owner)
{
    generate(rewriter, "\nif (oitc_entry%d <= %d) {", owner->id, owner->section);
}

/* Whether a type and a name start here, or a qualifier and a type. */
static bool is_declaration_next(const Rewriter *rewriter)
{
    const Shader *source = rewriter->source;
    int after = rewriter->next + 1;
    if (token_at(source, rewriter->next)->kind != TOKEN_WORD || is_next(rewriter, "return do"))
        return false;
    if (token_is(token_at(source, after), "["))
        after = skip_brackets(source, after);
    return is_next(rewriter, "struct") || token_at(source, after)->kind == TOKEN_WORD;
}

/* Later sections see the variable, so it is declared outside any. Its initialiser runs only in its
 * own, and before the name hides an outer one: `T first; if (...) { first = e; } T name = first;`
 */
static void declare_across_sections(Rewriter *rewriter, const Switch *owner)
{
    const Shader *source = rewriter->source;
    Declaration declaration = read_declaration(source, rewriter->next);
    if (declaration.storage == STORAGE_CONST || declaration.kind != DECLARATION_VARIABLES ||
        token_is(token_at(source, declaration.type), "struct")) {
        copy_until(rewriter, declaration.end);
        return;
    }
    for (int i = 0; i < declaration.declarators.count; i++) {
        Declarator variable = declaration.declarators.items[i];
        bool initialised = variable.equals < variable.end;
        if (initialised) {
            copy_with_sizes(source, &rewriter->tokens, declaration.begin, declaration.type_end,
                            &variable);
            generate(rewriter, " oitc_first%d", variable.name);
            copy_with_sizes(source, &rewriter->tokens, variable.name + 1, variable.equals,
                            &variable);
            generate(rewriter, ";");
            open_section(rewriter, owner);
            generate(rewriter, " oitc_first%d", variable.name);
            copy_range(rewriter, variable.equals, variable.end);
            generate(rewriter, "; }");
        }
        copy_range(rewriter, declaration.begin, declaration.type_end);
        copy_range(rewriter, variable.name, variable.equals);
        if (initialised)
            generate(rewriter, " = oitc_first%d", variable.name);
        generate(rewriter, ";");
    }
    rewriter->next = declaration.end;
}

static void rewrite_statement(Rewriter *rewriter, Switch *owner);

static void rewrite_sections(Rewriter *rewriter, Switch *owner)
{
    int close = skip_brackets(rewriter->source, rewriter->next) - 1;
    bool is_open = false;
    for (rewriter->next++; rewriter->next < close;) {
        bool is_label = is_next(rewriter, "case default");
        bool is_guarded = !is_label && !is_declaration_next(rewriter);
        if (is_open && !is_guarded)
            generate(rewriter, "\n}");
        if (!is_open && is_guarded)
            open_section(rewriter, owner);
        is_open = is_guarded;
        if (is_label) {
            owner->section++;
            rewriter->next = find_label_end(rewriter->source, rewriter->next) + 1;
        } else if (is_guarded) {
            rewrite_statement(rewriter, owner);
        } else {
            declare_across_sections(rewriter, owner);
        }
    }
    generate(rewriter, "%s", is_open ? "\n}" : "");
}

/* `owner` is the switch that lies between here and the loop, if one does. */
static void write_continue(Rewriter *rewriter, Switch *owner)
{
    if (owner) {
        owner->continues = true;
        generate(rewriter, " { oitc_continues%d = true; break; }", owner->id);
    } else {
        generate(rewriter, " continue;");
    }
}

static void rewrite_switch(Rewriter *rewriter, Switch *outer)
{
    Switch own = {.id = rewriter->next, .section = -1};
    int id = own.id;
    generate(rewriter, "\n{\nhighp int oitc_value%d = int(", id);
    rewriter->next++;
    copy_next(rewriter);
    generate(rewriter, ");");
    choose_entry(rewriter, id, rewriter->next);
    generate(rewriter, "\nbool oitc_continues%d = false;", id);
    generate(rewriter, "\nfor (int oitc_once%d = 0; oitc_once%d < 1; oitc_once%d++) {", id, id, id);
    rewrite_sections(rewriter, &own);
    generate(rewriter, "\n}");
    if (own.continues) {
        generate(rewriter, "\nif (oitc_continues%d)", id);
        write_continue(rewriter, outer);
    }
    generate(rewriter, "\n}");
    rewriter->next++;
}

static void rewrite_statement(Rewriter *rewriter, Switch *owner)
{
    const Shader *source = rewriter->source;
    if (is_next(rewriter, "{")) {
        copy_until(rewriter, rewriter->next + 1);
        while (rewriter->next < source->tokens.count && !is_next(rewriter, "}"))
            rewrite_statement(rewriter, owner);
        copy_until(rewriter, rewriter->next + 1);
    } else if (is_next(rewriter, "switch")) {
        rewrite_switch(rewriter, owner);
    } else if (is_next(rewriter, "if for while")) {
        bool is_loop = !is_next(rewriter, "if");
        copy_until(rewriter, skip_brackets(source, rewriter->next + 1));
        rewrite_statement(rewriter, is_loop ? NULL : owner);
        if (!is_loop && is_next(rewriter, "else")) {
            copy_next(rewriter);
            rewrite_statement(rewriter, owner);
        }
    } else if (is_next(rewriter, "continue") && owner) {
        write_continue(rewriter, owner);
        rewriter->next += 2;
    } else {
        if (is_next(rewriter, "do")) {
            copy_next(rewriter);
            rewrite_statement(rewriter, NULL);
        }
        copy_until(rewriter, skip_until(source, rewriter->next, ";") + 1);
    }
}

Shader shader_without_switches(const Shader *shader)
{
    Rewriter rewriter = {.source = shader};
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (declaration->kind == DECLARATION_FUNCTION) {
            copy_until(&rewriter, skip_until(shader, declaration->type_end, "{"));
            rewrite_statement(&rewriter, NULL);
        }
        copy_until(&rewriter, declaration->end);
    }
    Shader result = *shader;
    result.tokens = rewriter.tokens;
    result.spirv = (Spirv){0};
    shader_find_declarations(&result);
    return result;
}

/* Moves the user's names out of the way of the words that a target's GLSL has taken. It runs before
 * validation, so that reflection and every target agree on the names. */
#include "glsl/shader.h"

/* The ways in which a shader declares a word as a name of its own. */
typedef struct Use {
    bool as_variable, as_callable;
} Use;

/* Follows the tokens in order, to tell which of them name a member of a struct or a block. */
typedef struct MemberScan {
    int body_end; /* of the struct or block that the scan is in */
    int size_end; /* of the array size that it is in */
} MemberScan;

/* Of the braces that follow a word, only `else` and `do` open statements. The members of a block
 * with no instance name are used as plain variables. */
static bool opens_members(const Shader *shader, int index)
{
    const Token *before = token_at(shader, index - 1);
    if (!token_is(token_at(shader, index), "{") || before->kind != TOKEN_WORD ||
        token_is_one_of(before, "else do"))
        return false;
    return token_is(before, "struct") || token_is(token_at(shader, index - 2), "struct") ||
           !token_is(token_at(shader, skip_brackets(shader, index)), ";");
}

static bool scan_is_member(const Shader *shader, MemberScan *scan, int index)
{
    if (index >= scan->body_end && opens_members(shader, index))
        scan->body_end = skip_brackets(shader, index);
    if (index < scan->body_end && index >= scan->size_end && token_is(token_at(shader, index), "["))
        scan->size_end = skip_brackets(shader, index);
    /* A member's type is followed by its name. */
    return token_is(token_at(shader, index - 1), ".") ||
           (index < scan->body_end && index >= scan->size_end &&
            token_at(shader, index + 1)->kind != TOKEN_WORD);
}

/* A keyword in its usual place is no declaration: old shaders get `flat` from extensions. */
static bool is_declared_at(const Shader *shader, int index)
{
    const Token *before = token_at(shader, index - 1), *after = token_at(shader, index + 1);
    if (token_is(before, ",") && token_is(token_at(shader, index), "shared"))
        return token_is_one_of(after, "; = ["); /* between commas, it is a block's layout */
    if (token_is(before, ","))
        return token_is_one_of(after, "; , = [");
    if (token_is_one_of(before, "] }"))
        return token_is_one_of(after, "; , ) [") ||
               (token_is(before, "]") && token_is_one_of(after, "= ("));
    if (token_is_one_of(before, "uniform buffer in out"))
        return token_is(after, "{");
    return before->kind == TOKEN_WORD && token_is_one_of(after, "; , = [ ( ) {") &&
           !token_is_one_of(before, "return else case do const inout lowp mediump highp flat") &&
           !token_is(token_at(shader, index - 2), "precision");
}

/* The word's Use, by each word in `taken` that the shader declares. */
static Table find_uses(const Shader *shader, const Table *taken)
{
    Table uses = {.arena = shader->arena};
    MemberScan scan = {0};
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        bool is_member = scan_is_member(shader, &scan, i);
        if (token->kind != TOKEN_WORD || !table_get_token(taken, token) ||
            !is_declared_at(shader, i))
            continue;
        Use *use = table_get_token(&uses, token);
        if (!use)
            table_set_token(&uses, token, use = ARENA_NEW(shader->arena, Use));
        bool is_struct = token_is(token_at(shader, i - 1), "struct");
        bool is_function = token_is(token_at(shader, i + 1), "(");
        use->as_callable |= is_struct || is_function;
        use->as_variable |= !is_member && !is_function;
    }
    return uses;
}

/* What stands against the words of one taken_row. */
typedef struct Claim {
    bool is_keyword;
    bool is_taken;  /* by a language that the shader will be compiled as */
    bool is_free;   /* in the language that it was written in */
    bool is_sealed; /* even against variables */
} Claim;

static Claim find_claim(const Shader *shader, const oit_taken_words *row)
{
    Claim claim = {.is_keyword = !row->are_functions,
                   .is_taken = is_taken_by(row, shader->language),
                   .is_free = !is_taken_by(row, shader->written_in)};
    for (oit_target target = 0; target < OIT_TARGET_COUNT; target++) {
        const Language *language = target_language(target);
        if (!(session_targets(shader->session) >> target & 1) || !is_taken_by(row, language))
            continue;
        claim.is_taken = true;
        claim.is_sealed |= language_has(language, FEATURE_SEALED_FUNCTIONS);
    }
    return claim;
}

/* A variable may hide a built-in function where the language lets it, but not a lookup: the old
 * lookups are about to get that name. */
static bool must_give_way(const Shader *shader, int index, const Claim *claim, const Use *use,
                          bool is_member)
{
    if (claim->is_keyword)
        return claim->is_free;
    if (is_member)
        return false;
    if (use->as_callable && claim->is_free)
        return true;
    return use->as_variable && !token_is(token_at(shader, index + 1), "(") &&
           (claim->is_sealed || is_new_lookup(token_at(shader, index)));
}

static void rename_taken_words(Shader *shader)
{
    Table taken = {.arena = shader->arena};
    Claim claims[TAKEN_ROW_COUNT];
    for (int i = 0; i < TAKEN_ROW_COUNT; i++) {
        claims[i] = find_claim(shader, taken_row(i));
        if (claims[i].is_taken && (claims[i].is_free || !claims[i].is_keyword))
            table_set_words(&taken, taken_row(i)->words, &claims[i]);
    }
    Table uses = find_uses(shader, &taken);
    if (uses.count == 0)
        return;
    MemberScan scan = {0};
    for (int i = 0; i < shader->tokens.count; i++) {
        Token *token = &shader->tokens.items[i];
        bool is_member = scan_is_member(shader, &scan, i);
        const Use *use = table_get_token(&uses, token);
        bool is_layout =
            use && token_is(token, "shared") && token_is(token_at(shader, i - 2), "layout");
        if (use && !is_layout &&
            must_give_way(shader, i, table_get_token(&taken, token), use, is_member))
            rename_token(shader, token);
    }
    shader_find_declarations(shader);
}

void rename_variable(Shader *shader, Token name, const char *new_name)
{
    MemberScan scan = {0};
    for (int i = 0; i < shader->tokens.count; i++)
        if (!scan_is_member(shader, &scan, i) && tokens_equal(token_at(shader, i), &name) &&
            !token_is(token_at(shader, i + 1), "("))
            replace_token(&shader->tokens.items[i], new_name);
}

static bool is_public(const Shader *shader, const Declaration *declaration)
{
    return declaration->storage == STORAGE_UNIFORM || declaration->storage == STORAGE_BUFFER ||
           (declaration->storage == STORAGE_IN && shader->stage == STAGE_VERTEX);
}

/* A global called `distance` or `step` is within the specifications, and drivers take it; glslang
 * does not. Where no host can know the name, it costs nothing to please both. */
static void rename_private_globals(Shader *shader)
{
    bool renamed = false;
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (declaration->kind != DECLARATION_VARIABLES || is_public(shader, declaration))
            continue;
        for (int j = 0; j < declaration->declarators.count; j++) {
            Token name = *token_at(shader, declaration->declarators.items[j].name), moved = name;
            if (!token_is_one_of(&name, common_functions))
                continue;
            rename_token(shader, &moved);
            rename_variable(shader, name, moved.text);
            renamed = true;
        }
    }
    if (renamed)
        shader_find_declarations(shader);
}

void shader_free_names(Shader *shader)
{
    rename_taken_words(shader);
    rename_private_globals(shader);
}

// Writes C++ that uses a declaration as a program written for release 1 may have.
//
// A use still compiles if the name becomes an alias or a wrapper, if a function gains overloads or
// default arguments, and if a struct, a variant or a table grows at its end.

/** @typedef {import("./declarations.js").Declaration} Declaration */

// A std::array, as written or as std::to_array gives it, and the type of its elements.
const TABLE = /^const (?:std::array<(.*)|array<remove_cv_t<(.*)>), \w+>$/;

const typeOf = (node) => node.type.qualType;
const same = (found, expected) => `static_assert(std::is_same_v<${found}, ${expected}>);`;
const parametersOf = (node) => (node.inner ?? []).filter(({ kind }) => kind === "ParmVarDecl");
const declared = (types) => types.map((type, i) => `${type} a${i}`);
const forwarded = (types) => types.map((type, i) => `std::forward<${type}>(a${i})`).join(", ");

/** Splits a type such as `int (float) const`. */
function signatureOf(node) {
  const type = typeOf(node).replace(/ noexcept\(.*\)$/, "");
  const close = type.lastIndexOf(")");
  let open = close;
  for (let depth = 1; depth > 0;) depth += { ")": 1, "(": -1 }[type[--open]] ?? 0;
  return { result: type.slice(0, open).trim(), qualifiers: type.slice(close + 1) };
}

/** The parameters' types, for each number of arguments that the function takes. */
function argumentLists(node) {
  const parameters = parametersOf(node);
  const required = parameters.filter((parameter) => !parameter.init).length;
  const lists = [];
  for (let count = required; count <= parameters.length; count++) {
    lists.push(parameters.slice(0, count).map(typeOf));
  }
  return lists;
}

// The calls are in functions that the linker sees, so a missing definition fails too.
function useFunction({ name, node, owner }) {
  const { result, qualifiers } = signatureOf(node);
  const isMethod = owner && node.storageClass !== "static";
  const constness = qualifiers.includes("const") ? "const " : "";
  const self = isMethod ? [`${constness}::${owner.name}& self`] : [];
  return argumentLists(node).map((types) => {
    let call = `${isMethod ? `self.${node.name}` : `::${name}`}(${forwarded(types)})`;
    if (isMethod && node.name === "operator==") call = "self == a0";
    const check = result === "void" ? "" : same(`decltype(${call})`, result);
    return `void use(${[...self, ...declared(types)].join(", ")}) { ${check} (void)(${call}); }`;
  });
}

function useConstructor({ node, owner }) {
  return argumentLists(node).map(
    (types) => `auto use(${declared(types)}) { return ::${owner.name}(${forwarded(types)}); }`,
  );
}

function useVariable({ name, node }) {
  const element = TABLE.exec(typeOf(node))?.slice(1).join("");
  return [
    element
      ? same(`decltype(::${name})::value_type`, element)
      : same(`decltype(::${name})`, typeOf(node)),
    node.constexpr ? `constexpr auto kUse = ::${name};` : "",
  ];
}

function useAlias({ name, node }) {
  const kinds = /^std::variant<(.*)>$/.exec(typeOf(node))?.[1].split(", ");
  if (!kinds) return [same(`::${name}`, typeOf(node))];
  return kinds.map((kind, index) => same(`std::variant_alternative_t<${index}, ::${name}>`, kind));
}

/** Braces fill a plain struct by position or by name, and both depend on the fields' order. */
function useAggregate({ name, members }) {
  const fields = members.filter(({ node }) => node.kind === "FieldDecl").map(({ node }) => node);
  const valueFor = (field) => `std::move(from.${field.name})`;
  const byPosition = fields.map((field) => `Exactly(${valueFor(field)})`);
  const byName = fields.map((field) => `.${field.name} = ${valueFor(field)}`);
  return [
    `auto by_position([[maybe_unused]] ::${name}& from) { return ::${name}{${byPosition}}; }`,
    `auto by_name([[maybe_unused]] ::${name}& from) { return ::${name}{${byName}}; }`,
  ];
}

/** An interface cannot gain a function that its users' classes would have to write. */
function useInterface({ name, members }) {
  const overrides = members
    .filter(({ node }) => node.pure)
    .map(({ node }) => {
      const { result, qualifiers } = signatureOf(node);
      return `${result} ${node.name}(${parametersOf(node).map(typeOf)})${qualifiers} override;`;
    });
  return [
    `struct Use : ::${name} { ${overrides.join(" ")} };`,
    "static_assert(!std::is_abstract_v<Use>);",
  ];
}

function useClass(declaration) {
  const { name, node, abilities } = declaration;
  return [
    `static_assert(std::is_destructible_v<::${name}>);`,
    ...abilities.map((trait) => `static_assert(${trait}<::${name}>);`),
    ...(node.definitionData.isAggregate ? useAggregate(declaration) : []),
    ...(node.definitionData.isAbstract ? useInterface(declaration) : []),
  ];
}

/** Only its name: what a template accepts cannot be read from its declaration. */
function useTemplate({ name, node, owner }) {
  if (!owner) return [`using ::${name};`];
  return [`struct Use : ::${owner.name} { using ::${owner.name}::${node.name}; };`];
}

/** @type {Record<string, (declaration: Declaration) => string[]>} */
const USES = {
  FunctionDecl: useFunction,
  CXXMethodDecl: useFunction,
  CXXConstructorDecl: useConstructor,
  CXXDestructorDecl: () => [], // see useClass
  CXXRecordDecl: useClass,
  FieldDecl: ({ name, node }) => [same(`decltype(::${name})`, typeOf(node))],
  VarDecl: useVariable,
  TypeAliasDecl: useAlias,
  EnumDecl: ({ name }) => [`static_assert(std::is_enum_v<::${name}>);`],
  EnumConstantDecl: ({ name, owner }) => [`constexpr ::${owner.name} kUse = ::${name};`],
  FunctionTemplateDecl: useTemplate,
  ClassTemplateDecl: useTemplate,
  TypeAliasTemplateDecl: useTemplate,
  VarTemplateDecl: useTemplate,
  ConceptDecl: useTemplate,
};

/** Clang spells a member's type as its class did, so the class's own types must be in scope. */
function typesInScope(owner) {
  if (!owner) return [];
  const own = owner.members
    .filter(({ node }) => ["CXXRecordDecl", "EnumDecl", "TypeAliasDecl"].includes(node.kind))
    .map(({ name, node }) => `using ${node.name} = ::${name};`);
  return [...typesInScope(owner.owner), ...own];
}

/**
 * A source file that includes only `header`, and uses each of the declarations.
 * @param {string} header
 * @param {Declaration[]} declarations
 */
export function sourceThatUses(header, declarations) {
  const prefix = header.replace(/\W/g, "_");
  const blocks = declarations.map((declaration, index) => {
    const { name, namespace, node, owner } = declaration;
    if (!USES[node.kind]) throw new Error(`${name} is a ${node.kind}, which has no use here`);
    const lines = [...typesInScope(owner), ...USES[node.kind](declaration)];
    return `// ${name}\nnamespace ${namespace}::${prefix}_${index} {\n${lines.join("\n")}\n}\n`;
  });
  return [`#include "${header}"\n`, ...blocks].join("\n");
}

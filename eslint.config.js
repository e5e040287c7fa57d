/** Refuses CSS and JavaScript that the oldest supported browsers lack. Biome and tsc check all else. */

import css from "@eslint/css";
import data from "@mdn/browser-compat-data/forLegacyNode";

const OLDEST = { safari_ios: 16.0, firefox: 115, chrome: 112 };
const message = "iOS 16.0, Firefox 115 or Chrome 112 lacks this.";

/** The pages test for these names before they use them. */
const TESTED_FOR = [
  "Notification",
  "canShare",
  "getNotifications",
  "pushManager",
  "requestPermission",
  "share",
  "showNotification",
];
/** A browser may ignore these attributes without harm. */
const OPTIONAL = ["autocapitalize", "autofocus", "closedby"];
/** Safari knows these properties only with `-webkit-`, and that form must stand on the line before. */
const PREFIXED = ["hyphens", "text-size-adjust", "user-select"];

const works = ({ __compat: { support } }) =>
  Object.entries(OLDEST).every(([browser, oldest]) =>
    [support[browser]].flat().some((range) => {
      const since = Number.parseFloat(String(range.version_added).replace("≤", ""));
      const gone = Number.parseFloat(range.version_removed) <= oldest;
      return since <= oldest && !gone && !range.flags && !range.prefix && !range.alternative_name;
    }),
  );

const features = (group) =>
  Object.entries(group)
    .filter(([, feature]) => feature.__compat)
    .map(([name, feature]) => [name.replace(/_static$/, "").replace(/(.+)_event$/, "on$1"), feature]);

/** The linter knows no types, so a name is refused only if it works nowhere. */
function lacking(named) {
  const allowed = new Set(named.filter(([, each]) => works(each)).map(([name]) => name));
  for (const name of [...TESTED_FOR, ...OPTIONAL]) allowed.add(name);
  return [...new Set(named.map(([name]) => name))].filter((name) => !allowed.has(name));
}

const { builtins } = data.javascript;
const owners = [data.api, builtins, builtins.Intl].flatMap(features);
const globals = lacking([...owners, ...features(data.api.Window)]);
const present = owners.filter(([, owner]) => works(owner));
// A single word, such as `turn` or `hand`, is more likely a field of our own.
const members = lacking([...owners, ...present.flatMap(([, owner]) => features(owner))]).filter((name) =>
  /[A-Z]/.test(name),
);
const statics = [
  ...present.filter(([name]) => /^[A-Z]/.test(name)),
  ["navigator", data.api.Navigator],
  ["screen", data.api.Screen],
].flatMap(([object, owner]) => lacking(features(owner)).map((property) => ({ object, property, message })));
const attributes = lacking(
  [...Object.values(data.html.elements), data.html.global_attributes].flatMap(features),
);

const forbid = (...selectors) => ["error", ...selectors.map((selector) => ({ selector, message }))];

export default [
  { ignores: ["app/static/built"] },
  {
    files: ["app/static/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-globals": ["error", ...globals.map((name) => ({ name, message }))],
      "no-restricted-properties": [
        "error",
        ...statics,
        ...members.map((property) => ({ property, message })),
      ],
      "no-restricted-syntax": forbid(
        "StaticBlock",
        String.raw`Literal[regex.pattern=/\(\?<[=!]/]`,
        "CallExpression[callee.name=matchMedia] > Literal[value=/[<>]/]",
        String.raw`CallExpression Literal[value=/:has\(/]`,
        `CallExpression[callee.name=el] > ObjectExpression > Property[key.name=/^(${attributes.join("|")})$/]`,
      ),
    },
  },
  {
    files: ["app/static/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        {
          // This allows what all engines had by the end of 2022, and later features that the oldest browsers have or may ignore.
          available: 2022,
          allowAtRules: ["container"],
          allowUnits: ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
          allowProperties: [
            ...["animation-composition", "container", "container-name", "container-type", "outline"],
            ...[
              "accent-color",
              "forced-color-adjust",
              "overscroll-behavior",
              "resize",
              "scrollbar-width",
              "text-wrap",
            ],
            ...PREFIXED,
          ],
        },
      ],
      "no-restricted-syntax": forbid(
        "Rule :matches(Rule, Atrule, Raw):not(Declaration *)",
        "Atrule[name=media] FeatureRange",
        ...PREFIXED.map(
          (name) => `Declaration[property="${name}"]:not(Declaration[property="-webkit-${name}"] + *)`,
        ),
      ),
    },
  },
];

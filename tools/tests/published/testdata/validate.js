// Reads [{schema, objects}] from a file, and prints for each object "" or why Ajv refuses it. Ajv has its default, strict settings.
import Ajv from "ajv";
import {readFileSync} from "node:fs";

const ajv = new Ajv({logger: false});
console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[2], "utf8")).map(({schema, objects}) => {
  const validate = ajv.compile(schema);
  return objects.map(object => validate(object) ? "" : ajv.errorsText(validate.errors));
})));

// Uses a client that is generated from our document, with no cast, on a real server.
import createClient from "openapi-fetch";
import type {paths} from "./api.js";

export async function run(baseUrl: string, token: string) {
  const client = createClient<paths>({baseUrl, headers: {Authorization: `Bearer ${token}`}});
  const all = "/apis/my-shop.io/v1/namespaces/{namespace}/cakes";
  const inNamespace = {path: {namespace: "default"}};
  const named = {path: {namespace: "default", name: "first"}};
  const mergePatch = {"Content-Type": "application/merge-patch+json"};

  const created = await client.POST(all, {params: {...inNamespace, query: {fieldValidation: "Strict"}}, body: {
    apiVersion: "my-shop.io/v1",
    kind: "Cake",
    metadata: {name: "first", labels: {for: "tea"}},
    spec: {
      flavor: "lemon", layers: 3, port: "http", level: "max", bare: 1, maybe: null,
      extra: {candles: 9},
      raw: {apiVersion: "v1", kind: "ConfigMap", metadata: {name: "recipe"}, data: {eggs: "4"}},
    },
  }});
  const patched = await client.PATCH(`${all}/{name}`, {params: named, headers: mergePatch, body: {spec: {flavor: "plain"}}});
  await client.PATCH(`${all}/{name}/scale`, {params: named, headers: mergePatch, body: {spec: {replicas: 5}}});
  const listed = await client.GET(all, {params: {...inNamespace, query: {labelSelector: "for=tea", limit: 10}}});
  const deleted = await client.DELETE(`${all}/{name}`, {params: named});
  // @ts-expect-error The types must also refuse something.
  const refused = await client.POST(all, {params: inNamespace, body: {apiVersion: "my-shop.io/v1", kind: "Cake", spec: {flavor: "mint"}}});

  const cake = listed.data?.items[0];
  return [created.response.status, patched.data?.spec?.flavor, cake?.metadata?.name, cake?.spec?.layers, cake?.spec?.extra?.candles,
    deleted.data?.status, refused.response.status].join(" ");
}

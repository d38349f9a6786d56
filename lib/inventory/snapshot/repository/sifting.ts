// Tells the files of a folder or an archive that may say something of a cluster from the many that can't.
import { constants, gunzipSync } from 'node:zlib';
import { decodeText } from '@/lib/platform/decode';
import { isArchive } from '../syntax/archive';
import { isGzip, plainText } from '../syntax/unpack';

/** Programs and documents may quote a manifest, and are none. */
const CODE_OR_PROSE =
  /(\.(mdx?|markdown|rst|adoc|html?|css|svg|xml|csv|tsv|ipynb|(ba|z|fi)?sh|bats|ps1|bat|cmd|py|rb|go|rs|java|kt|groovy|cs|c|h|cpp|php|pl|lua|[cm]?[jt]sx?|tf|tfvars|tfstate|hcl|nix|cue|(j|lib)sonnet|rego|sql|mk|just|bzl|diff|patch|snap|golden|orig|bak|png|jpe?g|gif|ico|pdf|zip|jar|woff2?)|^((Make|Docker|Container|Jenkins|Vagrant|Tilt|Earth|[Jj]ust)file[^/]*|VERSION))$/;

/** Other archives in a repository are past releases, such as those of a chart museum. */
const OPENED_ARCHIVE = /(^|\/)(charts\/[^/]+\.tgz|[^/]*(support|bundle|dump)[^/]*\.(tar|tgz|tar\.gz))$/i;

/** Up to this size a file is simply given to the readers. A larger one has to show a sign in as many bytes. */
export const HEAD_BYTES = 256 * 1024;
const SIGN =
  /^[\s"'-]{0,16}apiVersion["']?\s*:|"apiVersion":"|"(sightings|pilotage|resourceVersion|insightStatus)":|^ +insightStatus:|^# (HELP|TYPE) |^(apiserver|kubelet)_\w+[{ ]|^NAME\s+STATUS\s/m;

/** Also a script with no suffix. */
const BINARY_OR_LOG = /\0|^(#!\/|==== START logs for )/;

export function isCodeOrProse(name: string): boolean {
  return CODE_OR_PROSE.test(name.slice(name.lastIndexOf('/') + 1));
}

/** Whether a reader may know a file, going by its name and its first `HEAD_BYTES`. */
export function mayBeKnown(name: string, head: Uint8Array, size = head.length): boolean {
  if (size === 0 || isCodeOrProse(name)) return false;
  const start = isGzip(head) ? gunzippedStart(head) : head;
  if (isArchive(start)) return OPENED_ARCHIVE.test(name);
  if (BINARY_OR_LOG.test(decodeText(start.subarray(0, 1000)))) return false;
  if (Math.max(size, start.length) <= HEAD_BYTES && !isGzip(head)) return true;
  // A damaged dump must not pass for a file of no interest.
  return SIGN.test(plainText(start.subarray(0, HEAD_BYTES))) || (isGzip(head) && size <= GZIP_HEAD_BYTES);
}

const GZIP_HEAD_BYTES = 4096;

function gunzippedStart(head: Uint8Array): Uint8Array {
  try {
    return gunzipSync(head.subarray(0, GZIP_HEAD_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return new Uint8Array();
  }
}

const API_VERSION = String.raw`["']?apiVersion["']?[ \t]*:`;
const KIND = String.raw`["']?kind["']?[ \t]*:`;
const MANIFEST_SIGNS = [
  [`^(- )?${API_VERSION}`, String.raw`^[ \t]*(${KIND}|items:|metadata:)`],
  [`^(- )?${KIND}`, String.raw`^[ \t]*apiVersion\b`],
  [String.raw`^[ \t]+${API_VERSION}`, '^metadata:'],
  [String.raw`(?<![\s\S])\s*[[{]`, String.raw`${API_VERSION}\s*["']?([a-z0-9.-]+/)?v\d`],
].map((signs) => signs.map((sign) => new RegExp(sign, 'm')));

/** Whether a text is meant as a manifest, however broken. A playbook or a values file that holds one further in is not. */
export function looksLikeManifest(text: string): boolean {
  return MANIFEST_SIGNS.some((signs) => signs.every((sign) => sign.test(text)));
}

import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** Whether an IP address is on the internet at large. An IPv4 one inside an IPv6 one is judged as itself. */
export function isPublic(address: string): boolean {
  const ip = ipaddr.process(address);
  if (ip instanceof ipaddr.IPv4) return ip.range() === 'unicast';
  if (ip.match(NAT64)) return isPublic(ip.toByteArray().slice(-4).join('.'));
  return ip.match(GLOBAL_IPV6) && ip.range() === 'unicast';
}

/** Whether the operator has listed this very host, on any port or on this one. */
export function isAllowed(url: URL, allowed: string[]): boolean {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return allowed.includes(url.hostname) || allowed.includes(`${url.hostname}:${port}`);
}

/** Why nothing may be sent to a URL whose host has these addresses. Null: it may. */
export function objectionTo(url: URL, addresses: string[], allowed: string[]): string | null {
  if (isAllowed(url, allowed)) return null;
  if (!addresses.every(isPublic))
    return 'The address is a loopback, private or link-local one. Whoever runs Pilotage can allow its host in PILOTAGE_OUTBOUND_ALLOW.';
  return url.protocol === 'https:' ? null : 'The address must start with https://.';
}

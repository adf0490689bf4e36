/** Sends all that Firefox asks for, its own background traffic included, to a proxy that passes nothing on. */
export function firefoxPreferences(proxyPort: number): Record<string, unknown> {
  return {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': proxyPort,
    'network.proxy.allow_hijacking_localhost': true,
    // Each artifact has a subdomain of localhost, which must stay a secure context.
    'network.proxy.testing_localhost_is_secure_when_hijacked': true,
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
    // These would go round a proxy.
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'media.peerconnection.enabled': false,
    // Beyond this many pages Firefox lets them share a process, and one that hangs would stop the others.
    'dom.ipc.processCount': 1024,
    // Spare processes cost more than they save.
    'dom.ipc.processPrelaunch.enabled': false,
    'intl.locale.requested': 'en-US',
    'intl.accept_languages': 'en-US',
  };
}

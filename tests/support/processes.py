"""Looking at a run's processes, any of which may end between two looks."""

import psutil


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def connected_to(site, processes):
    """Those that have a connection to the site."""
    return [process for process in processes if site.server_port in _remote_ports(process)]


def _remote_ports(process):
    try:
        return {link.raddr.port for link in psutil.Process(process.pid).net_connections() if link.raddr}
    except psutil.Error:
        return set()

"""Gymnasium is optional, so no version of it may keep the package from being imported."""


def _gymnasium_fault() -> str | None:
    try:
        import gymnasium
    except Exception as error:  # A broken installation can raise anything.
        return f"it cannot be imported: {error}"
    return f"{gymnasium.__version__} is installed" if gymnasium.__version__.startswith("0.") else None


_FAULT = _gymnasium_fault()
HAS_GYMNASIUM = _FAULT is None


def require_gymnasium() -> None:
    if _FAULT is not None:
        raise ImportError(f"this environment needs Gymnasium 1.0 or later, and {_FAULT}", name="gymnasium")

"""Amazon S3 and its look-alikes, on boto3, which reads the AWS_* variables and ~/.aws."""

from pathlib import Path
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from crawler.errors import DeliveryError
from crawler.publish.remote import Remote, in_thread

# No Content-Encoding goes with gzip: the compressed file itself is the sitemap.
_CONTENT_TYPES = {
    ".gz": "application/gzip",
    ".txt": "text/plain; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".rss": "application/rss+xml",
    ".atom": "application/atom+xml",
}


class S3Remote(Remote):
    """A folder in an S3 bucket."""

    errors = (OSError, ValueError, BotoCoreError, ClientError)  # ValueError: a wrong AWS_ENDPOINT_URL

    _client: Any = None

    async def log_in(self) -> None:
        self._client = await in_thread(self._new_client)

    async def enter_folder(self) -> None:
        """S3 has none."""

    async def prove_login(self) -> None:
        """S3 looks at the key with each request. A key that may only write is known, but denied."""
        try:
            (await in_thread(self._client.get_object, **self._object("sitemap.xml")))["Body"].close()
        except ClientError as error:
            if error.response["Error"].get("Code") not in ("NoSuchKey", "AccessDenied"):
                raise

    def _new_client(self) -> Any:
        key_id, _, secret = (self.destinations.s3_key or "").partition(":")
        session = boto3.Session(key_id, secret, region_name=self.destinations.s3_region)
        if not session.get_credentials():
            raise DeliveryError(
                "no credentials. Give --s3-key, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE."
            )
        cacert, timeout = self.destinations.cacert, self.destinations.timeout
        config = Config(
            connect_timeout=timeout,
            read_timeout=timeout,
            retries={"mode": "standard", "total_max_attempts": 2},
            request_checksum_calculation="when_required",  # many look-alikes refuse the newer checksums
        )
        verify = False if self.destinations.insecure else cacert and str(cacert)
        return session.client("s3", endpoint_url=self.destinations.s3_endpoint, config=config, verify=verify)

    def _object(self, name: str) -> dict[str, str | None]:
        return {"Bucket": self.url.raw_host, "Key": f"{self.url.path.rstrip('/')}/{name}".lstrip("/")}

    async def size(self, name: str) -> int | None:
        try:
            return int((await in_thread(self._client.head_object, **self._object(name)))["ContentLength"])
        except ClientError as error:
            # A missing object is 403 to a user who may not list the bucket.
            if error.response["ResponseMetadata"]["HTTPStatusCode"] in (403, 404):
                return None
            raise

    async def put(self, file: Path) -> None:
        content_type = _CONTENT_TYPES.get(file.suffix.lower(), "application/xml")
        with file.open("rb") as body:
            await in_thread(self._client.put_object, Body=body, ContentType=content_type, **self._object(file.name))

    async def delete(self, name: str) -> None:
        await in_thread(self._client.delete_object, **self._object(name))

    def close(self) -> None:
        if self._client:
            self._client.close()

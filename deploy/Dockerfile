# Build it in an unpacked Linux archive, which has the static binary:
#
#   docker build --file deploy/Dockerfile --tag spades .

# CA roots and a user that is not root. It has no shell and no C library.
FROM gcr.io/distroless/static-debian12:nonroot AS base

FROM base
COPY spades /usr/local/bin/spades
COPY LICENSE-MIT LICENSE-APACHE /usr/share/doc/spades/
# With no shell, copying an empty folder is the way to make one that the user owns.
COPY --from=base --chown=65532:65532 /home/nonroot /var/lib/spades
# Makes /var/lib/spades the data folder of every command.
ENV XDG_DATA_HOME=/var/lib
USER 65532:65532
VOLUME /var/lib/spades
EXPOSE 80 443 7233
ENTRYPOINT ["/usr/local/bin/spades"]
CMD ["serve", "--no-open", "--host", "0.0.0.0"]
